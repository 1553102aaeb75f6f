"""A task's page as its script drives it, without a browser."""

import lxml.html

from tests.support import visible


class OpenPage:
    """The grid and the paste box are redrawn only by a button, as in the browser."""

    def __init__(self, client, address):
        self.client = client
        response = client.get(address)
        form = lxml.html.fromstring(response.text).get_element_by_id("calculator")
        self.action = form.action
        self.typed = {}
        self._show(response, form)

    def _show(self, response, tree):
        self.html, self.tree, self.fields = response.text, tree, {}
        for name, value in tree.form_values():
            self.fields.setdefault(name, []).append(value.removeprefix("\n"))
        names = ("text", *(("cell", "name", "as_read", "original", "picture") if "cell" in self.fields else ()))
        self.typed |= {name: self.fields.get(name, []) for name in names if name != "text" or name in self.fields}

    def edit(self, **changes):
        """`do`, `set` and `reread` are sent once."""
        self.typed |= {name: value for name, value in changes.items() if name in self.typed}
        posted = self.fields | self.typed | changes
        response = self.client.post(self.action, data=posted, headers={"HX-Request": "true"})
        self._show(response, lxml.html.fromstring(f"<form>{response.text}</form>"))
        return self

    @property
    def link(self):
        return self.tree.get_element_by_id("state").get("data-link")

    @property
    def text(self):
        return visible(self.html)

    @property
    def cards(self):
        return {each.findtext("h3"): each.findtext(".//strong") for each in self.tree.find_class("card")}
