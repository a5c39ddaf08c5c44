"""Charts as data, and the Bokeh figure that shows them."""
