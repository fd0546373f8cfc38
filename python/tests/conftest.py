import os

# With no desktop session, Mesa's layer for choosing a display's GPU only prints an error.
os.environ.setdefault("NODEVICE_SELECT", "1")
