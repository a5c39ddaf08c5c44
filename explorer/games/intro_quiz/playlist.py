"""The songs that the game pretends to play. All are invented, and none changes a score."""

from explorer.games.intro_quiz.songs import Song, Work

WORKS = {
    "Paper Comet": [("Starlit Post Office", "anime theme", "2009")],
    "Salt and Thunder": [
        ("Harbour Knights", "anime insert", "2003"),
        ("Tide Tactics", "game theme", "2006"),
    ],
    "Night Owl Waltz": [
        ("The Clockwork Cafe", "anime insert", "2011"),
        ("Midnight Teapot Hour", "radio", "2012"),
    ],
    "Run, Turnip, Run": [
        ("Allotment Rangers Again", "anime theme", "2015"),
        ("Allotment Rangers", "anime theme", "1998"),
    ],
    "Eleven Lanterns": [("Fox Road Chronicle", "game theme", "2001")],
    "Chrome Heart, Go!": [("Beetle Squad Five", "tokusatsu", "1994")],
    "After-School Orbit": [("Satellite Club", "anime theme", "2018")],
    "Moss Cave (jazz version)": [("Pebble Quest", "arrangement", "1991")],
    "A Map of Rain": [("Umbrella Detective", "anime theme", "2013")],
    "Last Save Point": [("Inn at the World's Edge", "game theme", "2020")],
}
SONGS = [Song(name, tuple(Work(w, k, d) for w, k, d in works)) for name, works in WORKS.items()]
LISTS = {name: [song for song in SONGS if song.is_on(name)] for name in ("normal", "all-genres")}
