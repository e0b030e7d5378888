"""Browser profiles that tests use in turn, since one with the page in its cache opens it sooner."""

from collections import defaultdict
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.browser.seat import NOTE_CLICKS


class Profiles:
    def __init__(self, browser):
        self.browser = browser
        self.idle = defaultdict(list)  # by their options

    @contextmanager
    def page_for(self, link, options):
        """Opens a blank page in a profile that nobody else is using, with nothing stored."""
        idle = self.idle[repr(options)]
        context = idle.pop() if idle else self._new(options)
        page, address = context.new_page(), urlsplit(link)
        if address.netloc:
            stored = {"origin": f"{address.scheme}://{address.netloc}"}
            context.new_cdp_session(page).send(
                "Storage.clearDataForOrigin", stored | {"storageTypes": "local_storage"}
            )
        yield page
        if context in self.browser.contexts:  # a test that alters its profile closes it
            for each in context.pages:
                each.close()
            idle.append(context)

    def _new(self, options):
        context = self.browser.new_context(**options)
        context.add_init_script(NOTE_CLICKS)
        return context
