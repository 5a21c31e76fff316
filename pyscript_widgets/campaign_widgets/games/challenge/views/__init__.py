"""A challenge's tracker."""
