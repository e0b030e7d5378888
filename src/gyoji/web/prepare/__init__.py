"""What the preparation screens ask of the server. It knows games only by their types."""

from gyoji.web.prepare import (
    bundle_routes,
    definition_routes,
    form_routes,
    library_routes,
    story_routes,
    table_routes,
)

ROUTES = (bundle_routes, definition_routes, form_routes, library_routes, story_routes, table_routes)
