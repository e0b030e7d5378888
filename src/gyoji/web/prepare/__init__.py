"""What the preparation screens ask of the server. It knows games only by their types."""

from gyoji.web.prepare import form_routes, library_routes, story_routes, table_routes

ROUTES = (form_routes, library_routes, story_routes, table_routes)
