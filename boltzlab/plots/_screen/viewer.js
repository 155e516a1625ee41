// Shows a picture or a demo, in a notebook, on the site and on a slide. It knows nothing of what is drawn.
//
// A key, [narrow, position, ...] in JSON, names a picture. `source.fetch({keys, held, awaited})` promises a parcel with
// some of those pictures, and `source.missing` is what to say when one does not come.

const AHEAD = 300; // pictures fetched around the present one
const ROOM = 8e6; // characters of pictures that one demo keeps
const NARROW = 560; // pixels; below this the panels are stacked
const PATIENCE = 1500; // milliseconds

const PICTURE_STYLE = `svg { display: block; width: 100%; height: 100%; overflow: visible; fill: currentColor; stroke-linejoin: round;
  font: 11.5px "DejaVu Sans", Verdana, sans-serif } text { white-space: pre }`;

async function unpack(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// Every value of each control with the others as they stand, nearest first. Then the same around each of those.
function around(here, controls) {
  const found = new Map([[JSON.stringify(here), here]]);
  const longest = Math.max(0, ...controls.map((control) => control.shown.length));
  for (const centre of found.values()) {
    if (found.size >= AHEAD) break;
    for (let distance = 1; distance < longest; distance++) {
      controls.forEach((control, k) => {
        if (control.kind === "pixels") return;
        for (const position of [centre[k + 1] + distance, centre[k + 1] - distance]) {
          const other = centre.with(k + 1, position);
          if (position in control.shown) found.set(JSON.stringify(other), other);
        }
      });
    }
  }
  return [...found.keys()];
}

// The pictures that have come, and the one request at a time for more.
function makeStore(source, wanted, arrived) {
  const [shots, frames] = [new Map(), new Map()];
  const size = (shot) => 200 + (shot.marks?.length ?? 0);
  let [used, asking] = [0, null];
  const keep = (parcel) => {
    for (const frame of parcel.frames) frames.set(frame.name, frame);
    for (const [key, shot] of Object.entries(parcel.shots)) if (!shots.has(key)) shots.set(key, shot), (used += size(shot));
    if (used < ROOM) return;
    const needed = new Set(wanted().keys);
    for (const [key, shot] of shots) if (used > 0.8 * ROOM && !needed.has(key)) shots.delete(key), (used -= size(shot));
  };
  const ask = async () => {
    const { keys, awaited } = wanted();
    const lacking = keys.filter((key) => !shots.has(key));
    const overdue = asking && awaited && performance.now() - asking.since > PATIENCE; // a request can be lost
    if (!lacking.length || (asking && !overdue && (asking.awaited || !awaited))) return;
    const request = (asking = { awaited, since: performance.now() });
    const parcel = await source.fetch({ keys: lacking.slice(0, 100), held: [...frames.keys()], awaited });
    keep(parcel);
    arrived();
    if (!Object.keys(parcel.shots).length) await new Promise((done) => setTimeout(done, 250)); // a cell is running
    if (asking === request) (asking = null), ask();
  };
  return { shots, frames, keep, ask };
}

function showDemo(parent, { alt, controls }, source, first) {
  const root = element(parent, "figure", { className: `boltzlab-${controls.length ? "demo" : "still"} boltzlab` });
  const bar = element(root, "div", { className: "boltzlab-controls" });
  const stage = element(root, "div", { className: "boltzlab-stage" });
  const picture = element(stage, "div", { className: "boltzlab-picture", role: "img", ariaLabel: alt });
  const notice = element(stage, "p", { className: "boltzlab-notice", role: "status" });
  const caption = element(root, "figcaption", { className: "tex2jax_ignore mathjax_ignore" });
  const shadow = picture.attachShadow({ mode: "open" }); // so that ids and styles do not leak between pictures
  shadow.innerHTML = `<style>${PICTURE_STYLE}</style><svg><g></g><g></g></svg>`;
  const svg = shadow.lastChild;

  const here = [0, ...controls.map((control) => control.start)];
  let [inView, drawn, frame, expected, timer] = [false];
  const key = () => JSON.stringify(here);
  const ready = () => store.shots.has(key());
  const wanted = () => ({
    keys: inView ? [key(), ...(expected ? [expected] : []), ...around(here, controls)] : [key()],
    awaited: !ready(),
  });
  const store = makeStore(source, wanted, () => show());

  function show() {
    const shot = store.shots.get(key());
    if (shot && JSON.stringify(drawn) !== key()) {
      if (!shot.error && frame !== store.frames.get(shot.frame)) {
        frame = store.frames.get(shot.frame);
        svg.setAttribute("viewBox", `0 0 ${frame.size.join(" ")}`);
        svg.firstChild.innerHTML = frame.svg;
        root.style.setProperty("--shape", frame.size[0] / frame.size[1]);
      }
      svg.lastChild.innerHTML = shot.marks ?? "";
      caption.textContent = shot.caption ?? "";
      drawn = [...here];
    }
    // A picture that is not the controls' own is faded, and if the right one does not come, says so.
    const stale = !shot && String(drawn?.slice(1)) !== String(here.slice(1));
    root.classList.toggle("stale", stale || Boolean(shot?.error));
    root.classList.toggle("narrow", Boolean(drawn?.[0]));
    if (drawn) root.dataset.shown = JSON.stringify(drawn);
    if (stale || !drawn) timer ??= setTimeout(() => (notice.textContent = source.missing), PATIENCE);
    else [timer, notice.textContent] = [clearTimeout(timer), shot?.error ?? ""];
    inputs.forEach((input, k) => input.show(here[k + 1], frame, drawn?.[k + 1]));
  }

  // A missing picture is asked for at once. Asking for those around it waits until this one is on the screen.
  const update = () => (show(), ready() ? setTimeout(store.ask, 35) : store.ask());
  const inputs = controls.map((control, k) => {
    const move = (position) => ((here[k + 1] = position), update());
    const expect = (position) => ((expected = JSON.stringify(here.with(k + 1, position))), store.ask());
    if (control.kind === "pixels") return makePixels(stage, control, move, expect);
    return { choice: makeMenu, slider: makeSlider, player: makePlayer }[control.kind](bar, control, move, ready);
  });
  const pause = () => inputs.forEach((input) => input.pause?.());
  if (controls.length) {
    element(bar, "button", { type: "button", textContent: "Reset" }).onclick = () => {
      pause();
      controls.forEach((control, k) => (here[k + 1] = control.start));
      update();
    };
  }

  const watchers = [
    new ResizeObserver(() => {
      if (root.clientWidth) (here[0] = Number(root.clientWidth < NARROW)), requestAnimationFrame(update);
    }),
    new IntersectionObserver((changes) => ((inView = changes.at(-1).isIntersecting) ? store.ask() : pause())),
  ];
  if (first) store.keep(first);
  show();
  for (const watcher of watchers) watcher.observe(root);
  return () => {
    inView = false;
    pause();
    for (const watcher of watchers) watcher.disconnect();
  };
}
