// Starts the lecture, and keeps a clicker's keys for the slides after a demo's control has been used.

let tabbed = false; // someone who reached a control with Tab wants its arrow keys
addEventListener("pointerdown", () => (tabbed = false), true);
addEventListener("keydown", (event) => {
  tabbed ||= event.key === "Tab";
  const control = document.activeElement?.closest(".boltzlab-controls *");
  if (!control || event.key === "Tab" || (tabbed && !/^Page|^Escape$/.test(event.key))) return;
  control.blur();
  if (/^(Page|Arrow| $|Home$|End$)/.test(event.key)) event.preventDefault();
}, true);
for (const controls of document.querySelectorAll(".boltzlab-controls")) controls.dataset.preventSwipe = "";

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  minScale: 0.1,
  maxScale: 10,
  center: false,
  controls: matchMedia("(hover: none)").matches,
  hash: true,
  slideNumber: "c/t",
  navigationMode: "linear",
  transition: "none",
  scrollActivationWidth: null,
  pdfSeparateFragments: false,
  pdfMaxPagesPerSlide: 1,
  plugins: [RevealNotes],
});
