"""The window's frame: menus, docks, messages and help."""
