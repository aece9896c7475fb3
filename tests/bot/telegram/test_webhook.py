import json

import httpx

from bot.telegram.webhook import MAX_BODY
from tests.stand_in.client import Client
from tests.stand_in.server import free_port


def test_the_webhook_takes_only_what_carries_the_secret_and_the_status_pages_stand_apart(fresh):
    port, status_port = free_port(), free_port()
    url, status = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{status_port}"
    telegram, bot = fresh(
        webhook_url=f"{url}/hook", webhook_port=port, webhook_secret="s3cret", status_port=status_port
    )
    bot.start()
    person = Client(telegram)
    update = json.dumps({"update_id": 1, "message": person.write("/tag I am glad")})

    with httpx.Client(trust_env=False) as http:

        def post(body, secret=b"s3cret"):
            headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
            return http.post(f"{url}/hook", content=body, headers=headers).status_code

        assert [post(update, secret) for secret in (None, b"wrong", b"s3cre", "é".encode())] == [403] * 4
        assert [post(body) for body in ("{", "[" * 100_000, " " * (MAX_BODY + 1))] == [400, 400, 413]
        assert [post(body) for body in ("[]", '{"update_id": 2, "message": 3}')] == [200, 200]
        assert not person.received
        assert post(update) == 200
        person.ask("/privacy")
        assert "glad" in person.received[0].text

        assert [http.get(f"{url}/{page}").status_code for page in ("health", "metrics")] == [404, 404]
        assert [http.get(f"{status}/{page}").status_code for page in ("health", "ready")] == [200, 200]
        assert 'empathybot_answers_total{command="tag"} 1.0' in http.get(f"{status}/metrics").text
    assert "s3cret" not in bot.log
