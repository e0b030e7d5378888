"""What the preparation screens ask of the server. It knows games only by their types."""

from gyoji.web.prepare import (
    definition_routes,
    form_routes,
    library_routes,
    story_routes,
    table_routes,
)

ROUTES = (definition_routes, form_routes, library_routes, story_routes, table_routes)
