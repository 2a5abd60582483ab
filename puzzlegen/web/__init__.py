"""The local page of `bandida play`. The Python rules judge every move; the page only draws and asks."""
