"""Who may use a server that the launcher started. This runs inside that server."""

import os

from jupyter_server.auth.identity import IdentityProvider, User
from tornado.web import RequestHandler
from traitlets import validate


class LauncherToken(IdentityProvider):
    """Admits the launcher's token alone, whatever token or password the user's config names."""

    @validate("token")
    def _ours(self, _: object) -> str:
        return os.environ["JUPYTER_TOKEN"]

    def set_login_cookie(self, handler: RequestHandler, user: User) -> None:
        """Set the XSRF cookie too. The app's page needs it to stop its kernel as it closes."""
        super().set_login_cookie(handler, user)
        handler.current_user = user  # Tornado asks, before Jupyter has told it
        _ = handler.xsrf_token  # reading it sets the cookie
