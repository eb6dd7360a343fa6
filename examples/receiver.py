"""A webhook receiver to start from. It needs `pip install standardwebhooks`.

Usage: REDACTOR_WEBHOOK_SECRET=whsec_... python3 receiver.py [PORT]
"""

import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

LARGEST_BODY = 65536
VERIFIER = Webhook(os.environ["REDACTOR_WEBHOOK_SECRET"])
handled_ids: set[str] = set()


def take(data: dict[str, str]) -> None:
    """Hand the value to your gateway here. Never log or store it."""
    ending = f" ending {data['value'][-4:]}" if data["type"] == "card_number" else ""
    print(
        f"call {data['call_id']!r}: {data['type']}{ending}, {data['status']}",
        flush=True,
    )


class Receiver(BaseHTTPRequestHandler):
    timeout = 5

    def do_POST(self) -> None:
        try:
            length = int(self.headers.get("content-length", "0"))
            body = self.rfile.read(length if 0 <= length <= LARGEST_BODY else 0)
            event = VERIFIER.verify(body, dict(self.headers))
        except (WebhookVerificationError, ValueError):
            self.send_error(401)
            return
        # A retry keeps its id, and may repeat a value whose reply was lost.
        if (
            event["type"] == "value.captured"
            and self.headers["webhook-id"] not in handled_ids
        ):
            take(event["data"])
            handled_ids.add(self.headers["webhook-id"])
        self.send_response(204)
        self.end_headers()


if __name__ == "__main__":
    HTTPServer(
        ("127.0.0.1", int(sys.argv[1]) if len(sys.argv) > 1 else 8099), Receiver
    ).serve_forever()
