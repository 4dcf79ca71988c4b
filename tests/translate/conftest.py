import pytest

from nmtkit import LiveTranslator, Translator


@pytest.fixture(scope="session", params=["adaptive", "adaptive live", "eager-window live"])
def translate(request, trained):
    """Gives one line's translation, by each way that text can take."""
    name, *live = request.param.split()
    if not live:
        whole = Translator(trained(name))
        return lambda line: whole.translate([line])[0]
    stream = LiveTranslator(trained(name))
    return lambda line: stream.feed(line + "\n")[:-1]
