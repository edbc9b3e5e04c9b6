"""How a picture is described, and how that description becomes a widget or a still."""
