"""HTTP, WebSocket and the browser page."""
