"""The edits that the canvas and the menus share."""
