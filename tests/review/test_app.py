import pytest

TOKEN = "a-token-of-enough-length"


@pytest.fixture
def db(tmp_path):
    return str(tmp_path / "test.db")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8734", "Origin": "http://127.0.0.1:8734"}, 200),
        ({"Host": "[::1]:8734"}, 200),
        ({"Host": "LocalHost"}, 200),
        ({"Host": "other.example:8734", "Origin": "http://other.example:8734"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"Host": "127.0.0.1:8734", "Origin": "http://127.0.0.1:9000"}, 403),
        ({"Host": "127.0.0.1:8734", "Origin": "null"}, 403),
        ({"Yinyi-Database": "one that was served here before"}, 409),
    ],
)
def test_host_and_origin(api, headers, status):
    assert api.client.post("/api/count", json={}, headers=headers).status_code == status


def test_with_a_token_any_host_is_served_but_no_call_without_it(app_on, engine):
    app = app_on(engine, token=TOKEN)
    client, host = app.test_client(), {"Host": "desk.example"}
    assert client.head("/", headers=host).status_code == 200
    for path in (rule.rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/api/")):
        for given in ({}, {"Authorization": "Bearer wröng"}):
            assert client.post(path, json={}, headers=host | given).status_code == 401
    signed = host | {"Authorization": f"Bearer {TOKEN}"}
    assert client.post("/api/count", json={}, headers=signed).status_code == 200
    assert client.post("/api/count", json={}, headers=signed | {"Origin": "http://other.example"}).status_code == 403


@pytest.mark.parametrize(
    ("body", "kind", "status", "cause"),
    [
        ("{}", "text/plain", 415, "application/json"),
        ("{", "application/json", 400, "not JSON"),
        pytest.param('{"a":' + "[" * 5000, "application/json", 400, "not JSON", id="deep"),
        pytest.param(" " * 1_000_001, "application/json", 413, "limit", id="large"),
        ("[]", "application/json", 400, "Expected `object`"),
        ('{"filter": {"min_score": "nan"}}', "application/json", 400, "min_score: must be between 0 and 1"),
        ('{"filter": {"search": 7}}', "application/json", 400, "search: expected some text"),
    ],
)
def test_a_malformed_request_says_why(api, body, kind, status, cause):
    response = api.client.post("/api/count", data=body, content_type=kind)
    assert response.status_code == status
    assert cause in response.json["error"]
