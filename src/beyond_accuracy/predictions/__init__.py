"""From a file of predictions, or from arrays, to checked columns. Start reading at `files.py`."""
