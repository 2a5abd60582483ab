"""Pictures and pages to print. Each picture is a scene, which becomes SVG, and PNG by way of that."""
