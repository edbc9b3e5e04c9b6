"""Every number in the course, in plain NumPy. Start reading at `counts.py`."""
