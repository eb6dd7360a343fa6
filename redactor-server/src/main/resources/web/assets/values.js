import { el, keyedList, setLook, setText } from "./dom.js";
import { STAGES, counted, typeName } from "./wording.js";

/** The list of a call's values. Returns a function that shows what `shownValues` gave. */
export function valueList(list, askAgain) {
  return keyedList(list, (value) => value.type, ({ type }) => valueRow(type, askAgain));
}

function valueRow(type, askAgain) {
  const brand = el("span", { class: "brand" });
  const dots = el("span", { class: "dots", role: "img" });
  const stage = el("span", { class: "badge" });
  const label = `Take ${typeName(type)} again`;
  const again = el("button", { class: "again", "data-icon": "again", "aria-label": label, title: label });
  again.addEventListener("click", () => askAgain(type));
  const name = el("span", { class: "name" }, typeName(type));
  const element = el("li", { "data-type": type }, name, stage, el("span", { class: "digits" }, dots, brand), again);
  again.disabled = type === null;
  const showDigits = keyedList(dots, ({ at, digit }) => `${at} ${digit}`, ({ digit }) => ({
    element: digit ? el("b", {}, digit) : el("i"),
  }));

  function update(value) {
    const ending = value.last_four ?? "";
    const hidden = value.digits - ending.length;
    element.dataset.stage = value.stage;
    element.classList.toggle("open", Boolean(value.open));
    setText(brand, value.brand ?? "");
    setLook(stage, STAGES[value.stage]);
    dots.setAttribute("aria-label", counted(value.digits, "digit") + (ending && `, ending ${[...ending].join(" ")}`));
    dots.classList.toggle("grouped", type === "card_number" && (!ending || hidden % 4 === 0));
    showDigits(Array.from({ length: value.digits }, (_, at) => ({ at, digit: ending[at - hidden] })));
  }
  return { element, update };
}
