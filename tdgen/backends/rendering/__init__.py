"""From views to text: templates, macros and formatting."""
