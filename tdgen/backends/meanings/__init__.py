"""What a dialect's constraints and C++ names mean in its package."""
