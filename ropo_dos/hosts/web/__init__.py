"""The Python half of the browser host. Its other half is the JavaScript in web/."""
