// Checks a numerical answer. The ranges and what is said of each come from the Python checks; the first to fit decides.

const DECIMAL = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;

function readNumber(typed) {
  const text = typed
    .replace(/\d(?=[\u00bc-\u00be\u2150-\u215e])|[\u00b2\u00b3\u00b9\u2070-\u2079]/g, "?") // or 1½ would become 11/2, and 2³ 23
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/\u2044/g, "/")
    .replace(/\u3002/g, ".")
    .replace(/\s*([-+/%])\s*/g, "$1")
    .trim()
    .toLowerCase();
  if (!text) throw "type a number in each box.";
  if (text.includes(",")) throw `“${typed.trim()}” has a comma, which could mean decimals or thousands. Write it as 0.25 or 1200.`;
  const [, top, bottom = 1, percent] = text.match(`^(${DECIMAL})(?:/(${DECIMAL}))?(%)?$`) ?? [];
  const value = top / bottom / (percent ? 100 : 1);
  if (!Number.isFinite(value)) throw `“${typed.trim()}” is not a number such as 0.25, -3 or 1/3.`;
  return value;
}

for (const form of document.querySelectorAll("form.check")) {
  const [ranges, verdict] = [JSON.parse(form.dataset.ranges), form.querySelector("output")];
  form.oninput = () => (verdict.textContent = "");
  form.onsubmit = (event) => {
    event.preventDefault();
    try {
      const given = [...form.querySelectorAll("input")].map((box) => readNumber(box.value));
      verdict.textContent = ranges.find(([low, high]) => given.every((x, k) => low[k] <= x && x <= high[k]))[2];
    } catch (reason) {
      verdict.textContent = `Not checked: ${reason}`;
    }
  };
}
