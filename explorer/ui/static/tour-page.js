// The hand-out's use of tour.js. The address keeps the place, so a reload goes on from it.
{
  const { pages, boards } = JSON.parse(document.getElementById("offline-data").text).data;
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const theme = () => (document.documentElement.dataset.theme = dark.matches ? "dark" : "light");
  dark.addEventListener("change", theme);
  theme();
  const player = playTour(document.getElementById("tour"), pages, boards, (place) => {
    scrollTo(0, 0);
    try {
      history.replaceState(null, "", `#${place + 1}`);
    } catch {} // some previews have no address
  });
  const follow = () => player.show((parseInt(location.hash.slice(1)) || 1) - 1);
  addEventListener("hashchange", follow);
  addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.altKey && !event.metaKey && !event.target.closest("select")) player.turn(by);
  });
  follow();
}
