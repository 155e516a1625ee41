// A demo's controls. Each is built from its description, reports moves to `move`, and has `show(position)`.

function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function makeMenu(parent, control, move) {
  const menu = element(element(parent, "label", { textContent: control.label }), "select");
  for (const words of control.shown) element(menu, "option", { textContent: words });
  menu.ariaLabel = control.label;
  menu.oninput = () => move(menu.selectedIndex);
  return { show: (position) => (menu.selectedIndex = position) };
}

function makeSlider(parent, control, move) {
  const label = element(parent, "label", { textContent: control.label });
  const slider = element(label, "input", { type: "range", max: control.shown.length - 1, ariaLabel: control.label });
  const readout = element(label, "span", { className: "boltzlab-readout", ariaHidden: "true" });
  readout.style.minWidth = `${Math.max(...control.shown.map((words) => words.length))}ch`;
  slider.oninput = () => move(slider.valueAsNumber);
  return {
    show(position) {
      slider.value = position;
      readout.textContent = slider.ariaValueText = control.shown[position];
    },
  };
}

// A slider with a Play button. A film waits for a picture that is not `ready`, rather than run ahead of it.
function makePlayer(parent, control, move, ready) {
  const group = element(parent, "span");
  const button = element(group, "button", { type: "button", className: "boltzlab-play" });
  const slider = makeSlider(group, control, (position) => (pause(), move(position)));
  const last = control.shown.length - 1;
  let at, due, request;
  const pause = () => {
    request = cancelAnimationFrame(request);
    [button.textContent, button.ariaLabel] = ["▶\ufe0e", "Play"];
  };
  const tick = (now) => {
    if (at === last) return pause();
    request = requestAnimationFrame(tick);
    if (now < due || !ready()) return;
    due = Math.max(due + control.pace, now + control.pace / 2);
    move(at + 1);
  };
  button.onclick = () => {
    if (request) return pause();
    if (at === last) move(0);
    [button.textContent, button.ariaLabel] = ["❚❚", "Pause"];
    due = performance.now() + control.pace;
    request = requestAnimationFrame(tick);
  };
  pause();
  return { pause, show: (position) => slider.show((at = position)) };
}

// See-through buttons over one panel. `expect` is told what a click would give, so that it can be sent ahead.
function makePixels(parent, control, move, expect) {
  const { side } = control;
  const grid = element(parent, "div", { className: "boltzlab-pixels", role: "group", ariaLabel: control.label });
  grid.style.gridTemplate = `repeat(${side}, 1fr) / repeat(${side}, 1fr)`;
  let marked, stroke;
  const changed = (pixels, on) =>
    (on ? [...new Set([...marked, ...pixels])] : marked.filter((k) => !pixels.includes(k))).sort((a, b) => a - b);
  const toggled = (k) => changed([k], !marked.includes(k));
  for (let k = 0; k < side * side; k++) {
    const name = `row ${Math.floor(k / side) + 1}, column ${(k % side) + 1}`;
    const pixel = element(grid, "button", { type: "button", ariaLabel: name, tabIndex: k ? -1 : 0 });
    pixel.onpointerenter = pixel.onfocus = () => expect(toggled(k));
    pixel.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side }[event.key];
      if (step) grid.children[k + step]?.focus();
      else if (event.key === " " || event.key === "Enter") move(toggled(k));
      else return;
      event.preventDefault();
    };
  }
  const place = (event) => {
    const box = grid.getBoundingClientRect();
    return [(side * (event.clientX - box.left)) / box.width, (side * (event.clientY - box.top)) / box.height];
  };
  const under = (point) => (point.every((z) => z >= 0 && z < side) ? [side * Math.floor(point[1]) + Math.floor(point[0])] : []);
  grid.onpointerdown = (event) => {
    if (event.button) return;
    grid.setPointerCapture(event.pointerId);
    stroke = { from: place(event), on: !marked.includes(under(place(event))[0]) }; // the first pixel decides for all
    move(changed(under(stroke.from), stroke.on));
  };
  grid.onpointermove = (event) => {
    if (!stroke) return;
    const [from, to, steps] = [stroke.from, place(event), 8 * side]; // a fast hand is far on between two events
    const path = Array.from({ length: steps }, (_, k) => from.map((z, i) => z + ((to[i] - z) * (k + 1)) / steps));
    stroke.from = to;
    move(changed(path.flatMap(under), stroke.on));
  };
  grid.onlostpointercapture = () => (stroke = null);
  return {
    show(position, frame, drawn) {
      marked = position;
      [...grid.children].forEach((pixel, k) => {
        pixel.ariaPressed = marked.includes(k);
        pixel.classList.toggle("pending", marked.includes(k) !== drawn?.includes(k) && Boolean(drawn));
      });
      const [left, top, width, height] = (frame?.panels[control.panel] ?? [0, 0, 0, 0]).map((part) => `${100 * part}%`);
      Object.assign(grid.style, { left, top, width, height });
    },
  };
}
