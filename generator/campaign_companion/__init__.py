"""Build time: read a campaign, render its pages and pack the browser runtime."""
