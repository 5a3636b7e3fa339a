"""Our own art. `pages.draw` draws any view."""
