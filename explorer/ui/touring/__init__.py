"""A tour on screen. Its pages are drawn here once, and `tour.js` turns them wherever they are."""
