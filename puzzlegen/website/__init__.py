"""The page, and its two hosts: the local server of `bandida play`, and the static files of `bandida site`."""
