"""C++ text as trees and declarations, read by tree-sitter."""
