import io

import pytest
from werkzeug.test import create_environ, run_wsgi_app

from tests.helpers.site import TINY, Visitor


def test_a_request_that_is_too_large_is_refused(ann):
    page = ann.get("/new").press("[name=start]", files=(io.BytesIO(b"." * 600_000), "a.txt"))
    assert (page.code, page.text("h1")) == (413, "Too large")
    assert "up to 512 KB" in page.text()


@pytest.mark.parametrize("header", ["HTTP_HOST", "HTTP_X_FORWARDED_HOST"])
def test_any_host_gets_a_working_page_or_a_clear_400(make_app, header):
    app = make_app(PROXIES=1)
    ann = Visitor(app)
    url = ann.start(TINY, mode="friend").url
    cookie = {"Cookie": f"battleship={ann.client.get_cookie('battleship').value}"}

    def answer(host):
        environ = create_environ(url, headers=cookie) | {header: host}
        body, status, _ = run_wsgi_app(app, environ, buffered=True)
        return int(status[:3]), b"".join(body).decode()

    for host in ("my_pc", "my_pc.lan:8000", "games.example.", "[::1]:81", "192.0.2.1", "xn--a"):
        status, page = answer(host)
        assert (status, f'href="http://{host}/join/' in page) == (200, True)
    for host in (
        "a..b",
        ".",
        "a" * 64,
        "a b",
        "a/b",
        "é",
        "a:b",
        "[::1",
        "[:::]",
        "a:99999",
        "a@b",
    ):
        status, page = answer(host)
        assert (status, "Host header" in page) == (400, True), host


def test_a_refused_upload_is_read_to_its_end_once_it_has_been_answered(ann):
    body = io.BytesIO(b"." * 5_000_000)
    response = ann.client.post("/validate", input_stream=body, content_type="multipart/form-data")
    assert (response.status_code, body.tell()) == (413, 0)
    response.close()
    assert body.tell() == 5_000_000
