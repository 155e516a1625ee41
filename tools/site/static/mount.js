// The viewer with no kernel: its parcels are scripts in folders beside this one. tools/site/pictures.py writes them.

const PICTURES = new URL(".", document.currentScript.src);
const parcelArrived = (text) => document.currentScript.deliver(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));

function loadParcel(address) {
  return new Promise((deliver, onerror) => {
    element(document.head, "script", { src: new URL(address, PICTURES), deliver, onerror, onload() { this.remove(); } });
  }).then(unpack);
}

function filesOf(spec) {
  const fileOf = (key) => {
    const [narrow, ...positions] = JSON.parse(key);
    if (spec.opening.map(String).includes(String(positions))) return `${narrow}-first`;
    const place = positions.reduceRight((sum, position, k) => sum * spec.controls[k].shown.length + position, 0);
    return `${narrow}-${Math.floor(place / spec.parcel)}`;
  };
  return {
    missing: "This picture has not arrived. Check the connection.",
    async fetch({ keys, awaited }) {
      const names = [...new Set(keys.map(fileOf))].slice(0, awaited ? 1 : 4);
      const results = await Promise.allSettled(names.map((name) => loadParcel(`${spec.folder}/${name}.js`)));
      const parcels = results.flatMap((result) => result.value ?? []);
      return { frames: parcels.flatMap((p) => p.frames), shots: Object.assign({}, ...parcels.map((p) => p.shots)) };
    },
  };
}

// On paper a film is shown part of the way through, since its first picture gives nothing away.
const FOR_PRINT = document.body.classList.contains("book") || location.search.includes("print-pdf");
for (const mount of document.querySelectorAll(".mount")) {
  const spec = JSON.parse(mount.dataset.spec);
  if (FOR_PRINT) for (const control of spec.controls) control.start = control.still;
  mount.style.setProperty("--shape", spec.shape);
  showDemo(mount, spec, filesOf(spec));
}
