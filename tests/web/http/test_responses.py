import gzip
import mimetypes


def test_static_files_are_cached_and_compressed(ann):
    url = ann.get("/").all("link[rel=stylesheet]")[0]["href"]
    with (
        ann.client.get(url) as plain,
        ann.client.get(url, headers={"Accept-Encoding": "gzip"}) as packed,
    ):
        assert gzip.decompress(packed.data) == plain.data
        assert packed.content_length == len(packed.data)
        assert "immutable" in packed.headers["Cache-Control"]
        assert "Set-Cookie" not in packed.headers


def test_static_files_have_the_right_content_type_whatever_the_system_guesses(ann, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    page = ann.get("/")
    urls = [page.all("script")[0]["src"], page.all("[rel=stylesheet]")[0]["href"]]
    for url, kind in zip(urls, ("text/javascript", "text/css"), strict=True):
        with ann.client.get(url) as response:
            assert response.mimetype == kind
