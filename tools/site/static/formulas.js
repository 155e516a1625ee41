// Typesets the formulas. The speaker's window has none of KaTeX's styles, so notes get MathML.

for (const formula of document.querySelectorAll(".math")) {
  const output = formula.closest(".notes") ? "mathml" : "htmlAndMathml";
  katex.render(formula.textContent.trim().slice(2, -2), formula, { displayMode: formula.tagName === "DIV", output });
}
