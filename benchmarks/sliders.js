// Clocks for benchmarks/sliders.py. A move is timed from its real key press to the screen frame that has its picture.
window.clock = {
  // The next move in this cell: ours when the viewer shows another picture, interact's when its image has loaded.
  arm(cell) {
    const frame = () => new Promise(requestAnimationFrame);
    const pressed = new Promise((done) => addEventListener("keydown", () => done(performance.now()), { capture: true, once: true }));
    const demo = cell.querySelector(".boltzlab-demo");
    const changed = new Promise((done) => {
      if (!demo) return cell.addEventListener("load", done, { capture: true, once: true });
      const before = demo.dataset.shown;
      const watcher = new MutationObserver(() => {
        if (demo.dataset.shown !== before && !demo.matches(".stale")) watcher.disconnect(), done();
      });
      watcher.observe(demo, { attributes: true });
    });
    const start = pressed.then(async (time) => [time, await frame()]);
    const lost = new Promise((done) => setTimeout(done, 5000, null));
    const shown = changed.then(async () => {
      const stamp = await frame();
      await new Promise((done) => setTimeout(done)); // after its painting
      const [time, next] = await start;
      return { ms: performance.now() - time, next: stamp === next };
    });
    this.result = Promise.race([shown, lost]);
  },
  // Pictures a second while the demo plays.
  film(demo) {
    const times = [];
    let last = demo.dataset.shown;
    new MutationObserver(() => last !== demo.dataset.shown && ((last = demo.dataset.shown), times.push(performance.now())))
      .observe(demo, { attributes: true });
    this.rate = () => (1000 * (times.length - 2)) / (times.at(-1) - times[1]);
  },
};
