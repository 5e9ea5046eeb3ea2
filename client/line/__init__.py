"""Line mode: the table in sentences and numbered menus."""
