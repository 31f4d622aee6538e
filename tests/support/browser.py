"""Phones in real Chromium. Nothing here reaches beyond loopback."""

import os
import re
import shutil
import socket
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.support.needs import need
from tests.support.process import ROOT, Headless

# Loopback counts as a secure context, which a phone's page is not. This name is not, and leads to loopback.
NAME = f"{socket.gethostname().lower().removesuffix('.local')}.local"
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--js-flags=--max-opt=1",  # no page lives long enough to repay the optimising compilers
    # Each window would load its address bar's pop-ups as two pages, which cost more than a whole game.
    # This list replaces Playwright's, so the last three are repeated from there.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,PaintHolding,OptimizationHints",
    f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PHONE, SMALL, SIDEWAYS, TABLET, TELEVISION = (360, 640), (320, 520), (667, 340), (1024, 768), (1280, 720)
AXE = ROOT / ".ci/page/node_modules/axe-core/axe.min.js"
_MISFITS = """() => [
    ...[...document.querySelectorAll('.screens > :not([inert]) :is(button, input, a)')].filter((each) => {
        const box = each.getBoundingClientRect();
        return Math.min(box.width, box.height) < 43.5 || box.left < 0 || box.right > innerWidth + 0.5;
    }),
    ...[...document.querySelectorAll('html, .content, .sheet-body, .totals, .fitted, .fitted .panel')]
        .filter((each) => each.scrollWidth > each.clientWidth + 1),
].map((each) => each.outerHTML.slice(0, 200))"""
_BROKEN_WORDS = """() => {
    const [texts, broken] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest('[inert], svg, .unseen')) continue;
        for (const {0: word, index} of text.data.matchAll(/\\b[A-Za-z]{2,10}\\b/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const boxes = [...range.getClientRects()];
            if (boxes.some((box) => box.top > boxes[0].top + box.height / 2)) broken.push(text.data);
        }
    }
    return broken;
}"""
_FINDINGS = """async () => (await axe.run({resultTypes: ['violations']})).violations
    .map((each) => [each.id, each.nodes[0].html, each.nodes[0].failureSummary])"""
_NOTING_REFUSALS = """
for (const kind of ["pointerdown", "click"])
  addEventListener(kind, ({ target }) => {
    const root = document.documentElement;
    const began = kind === "click" && root.hasAttribute("data-touch-refused");
    root.toggleAttribute("data-touch-refused", began || !!target.closest?.("[aria-disabled]"));
  }, true);
"""
_WITHOUT_MEDIA = "delete window.AudioContext; delete HTMLCanvasElement.prototype.captureStream"
_SET_HIDDEN = """Object.defineProperty(document, "hidden", {value: %s, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"))"""


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    program = need(next(filter(None, found), None), "a browser, from the package chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        yield browser
        browser.close()


def _whole_words(name):
    return re.compile(
        f"^{re.escape(name.rstrip(', '))}(${'|, ' if name.endswith(' ') else ''}|: |,? \\d)".replace(
            "/", r"\/"
        )
    )


class Phone:
    """`faults` gathers the page's exceptions, and whatever broke its content security policy.

    Without `media` it has no sound and no blank video, which in software cost a tenth of a core.
    """

    def __init__(self, browser, url, size=PHONE, dark=False, media=True):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=True,
            is_mobile=True,
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",  # or each touch waits for its sheet to come to rest
        )
        self.context.set_default_timeout(15_000)
        self.context.add_init_script(_NOTING_REFUSALS)
        if not media:
            self.context.add_init_script(_WITHOUT_MEDIA)
        self.faults = []
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Security Policy" in line.text and self.faults.append(line.text))
        self._devtools = self.context.new_cdp_session(self.page)
        self.open(url)

    def open(self, url):
        assert urlsplit(url).hostname == "127.0.0.1"
        self.url = url.replace("127.0.0.1", NAME)
        self.page.goto(self.url)

    def button(self, name, within=None):
        """On the sheet, if one is open. Its name may go on after a comma or a colon, or with a remark."""
        place = self.page.locator(within or ".screens > :not([inert]), .news")
        exactly = place.get_by_role("button", name=name, exact=True)
        return (
            exactly.first
            if exactly.count()
            else place.get_by_role("button", name=_whole_words(name))
            .or_(place.get_by_role("checkbox", name=name, exact=True))
            .first
        )

    def touch(self, *names):
        """As a player would, it touches again if the button moved at that very moment, and took no touch."""
        for name in names:
            self.button(name).tap()
            if self.page.locator("html[data-touch-refused]").count():
                self.button(name).tap()

    def photograph(self, button, data, kind="image/jpeg"):
        with self.page.expect_file_chooser() as opened:
            self.touch(button)
        opened.value.set_files({"name": "image.jpg", "mimeType": kind, "buffer": data})

    def settled(self, button):
        """`touch` waits for this by itself."""
        button.tap(trial=True)

    def type(self, text, then="OK"):
        self.page.locator(".sheet input").fill(text)
        self.touch(then)

    def write(self, label, text):
        self.page.get_by_role("textbox", name=label, exact=True).tap()
        self.page.keyboard.type(text)

    @property
    def is_secure(self):
        return self.page.evaluate("isSecureContext")

    def sit(self, name):
        self.touch(name)
        self.page.wait_for_selector(".seat")
        return self

    def see(self, text, within="#app"):
        self.page.locator(within).get_by_text(text).first.wait_for()

    @property
    def text(self):
        return self.page.inner_text("#app")

    @property
    def totals(self):
        return self.page.locator(".tile strong").all_inner_texts()

    def wait_for_button(self, mood="live"):
        self.page.wait_for_selector(f"#buzzer.{mood}")

    def press(self):
        self.page.tap("#buzzer")

    def lock(self, locked):
        """Returns once the page's line is down, or up again."""
        self.page.evaluate(_SET_HIDDEN % str(locked).lower())
        self.page.wait_for_selector(".offline", state="attached" if locked else "detached")

    def centre(self, selector="#buzzer"):
        box = self.page.locator(selector).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def fingers(self, points, at=None, kind="touchStart"):
        """Exactly these are down, with `at`, a time of `time.time`, as the stamp of the change."""
        touches = [{**point, "id": number} for number, point in enumerate(points)]
        event = {"type": kind if points else "touchEnd", "touchPoints": touches}
        self._devtools.send("Input.dispatchTouchEvent", {**event, "timestamp": at or time.time()})

    def inspect(self, with_axe=True):
        """Every target is 44 px and on the screen, and short words are whole.

        axe-core comes with `make lint-page`, as CI runs it.
        """
        misfits = self.page.evaluate(_MISFITS) + self.page.evaluate(_BROKEN_WORDS)
        assert misfits == [], misfits
        if with_axe and AXE.is_file():
            if not self.page.evaluate("'axe' in window"):
                self.page.evaluate(f"{AXE.read_text(encoding='utf-8')}; 0")
            findings = self.page.evaluate(_FINDINGS)
            assert findings == [], findings

    def keep_pictures(self, name):
        """With PICTURES set to a folder: this screen in light and in dark, and a phone's 360 px wide."""
        if folder := os.environ.get("PICTURES"):
            size, theme = (
                self.page.viewport_size,
                self.page.evaluate("document.documentElement.dataset.theme"),
            )
            self.resize(PHONE if size["width"] < TABLET[0] else TELEVISION)
            for look in sorted(("light", "dark"), key=theme.__eq__):
                self.page.evaluate(f"document.documentElement.dataset.theme = '{look}'")
                self.page.screenshot(path=f"{folder}/{name} {look}.png")
            self.page.set_viewport_size(size)

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def close(self):
        self.context.close()


@contextmanager
def phone_table(game, players="Ana,Ben,Cy", *flags, **options):
    """A headless companion with phones on: yields it, and its `phones` event."""
    listen = ("--phones", "--listen", "127.0.0.1:0", "--all-events")
    with Headless("play", game, "--players", players, *listen, *flags, **options) as table:
        links = table.expect("phones")
        table.expect("ready")
        yield table, links


@contextmanager
def serving(**options):
    with Headless("serve", "--listen", "127.0.0.1:0", flag="--json", **options) as server:
        try:
            yield server.expect("phones")
        finally:
            server.process.terminate()


def join(phone, name):
    phone.write("Your name", name)
    phone.touch("Join")
    return phone
