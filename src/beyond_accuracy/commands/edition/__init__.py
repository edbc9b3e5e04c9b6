"""The browser edition: the lessons in JupyterLite, served from the site's own folder."""
