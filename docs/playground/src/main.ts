/** Keeps the address, the language and the page in step. */
import { button, html, refill } from "./dom";
import { loadEngine } from "./engine";
import { BadLink, languageOf, readLink, writeLink, type Place } from "./link";
import { Page, type Router } from "./page";
import type { Language } from "./scene";
import { steps } from "./steps";
import { en } from "./words/en";
import { es } from "./words/es";

const languages = { en: { name: "English", words: en }, es: { name: "Español", words: es } };
const bar = html("header");
const message = html("p", { id: "message", class: "message", role: "alert" });
const main = html("main");
document.body.append(bar, message, main);

let language: Language =
  languageOf(location.hash) ?? (navigator.language.startsWith("es") ? "es" : "en");
let place = readLink("");
let page: Page | undefined;
let pendingAddress = 0;

/** Browsers limit how often the address may change, and some throw past that limit. */
function record(how: "pushState" | "replaceState"): void {
  clearTimeout(pendingAddress);
  pendingAddress = 0;
  try {
    history[how](null, "", router.link());
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    recordSoon(1000);
  }
}

function recordSoon(delay: number): void {
  clearTimeout(pendingAddress);
  pendingAddress = window.setTimeout(() => record("replaceState"), delay);
}

const router: Router = {
  open(next) {
    // Back then returns to the scene as it was left.
    if (pendingAddress !== 0) record("replaceState");
    show(next);
    record("pushState");
  },
  changed(next) {
    place = next;
    recordSoon(150);
  },
  link: () => new URL(writeLink(place, language), location.href).href,
};

function openStep(index: number): void {
  router.open({ step: steps[index], scene: steps[index].cases[0] });
  // Otherwise the game's keys would go on changing the step.
  if (steps[index].view === "platformer") bar.querySelector("select")?.blur();
}

function showBar(): void {
  const { words } = languages[language];
  const select = html(
    "select",
    { "data-key": "step", "aria-label": words.step },
    ...steps.map(({ id, view }, i) =>
      html(
        "option",
        { value: id },
        `${view === "platformer" ? "" : `${i + 1}. `}${words.steps[id][0]}`,
      ),
    ),
  );
  select.value = place.step.id;
  select.addEventListener("change", () => openStep(select.selectedIndex));
  const [previous, next] = (["previous", "next"] as const).map((key, i) => {
    const index = select.selectedIndex + 2 * i - 1;
    const made = button(key, "‹›"[i], () => openStep(index), {
      "aria-label": words[key],
      title: words[key],
    });
    made.disabled = !(index in steps);
    return made;
  });
  const other = language === "en" ? "es" : "en";
  const translate = button(
    "language",
    languages[other].name,
    () => {
      language = other;
      show(place);
      record("replaceState");
    },
    { lang: other },
  );
  refill(bar, html("strong", {}, "choque"), previous, select, next, translate);
}

function show(next: Place): void {
  const { words } = languages[language];
  const focused = main.contains(document.activeElement)
    ? document.activeElement?.getAttribute("data-key")
    : null;
  clearTimeout(pendingAddress);
  pendingAddress = 0;
  place = next;
  message.textContent = "";
  document.documentElement.lang = language;
  document.title = `choque: ${words.steps[place.step.id][0]}`;
  showBar();
  page?.close();
  page = new Page(main, place, words, router);
  if (focused) main.querySelector<HTMLElement>(`[data-key="${focused}"]`)?.focus();
}

function followAddress(): void {
  language = languageOf(location.hash) ?? language;
  try {
    show(readLink(location.hash));
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    show(place);
    message.textContent = `${languages[language].words.badLink[error.fault]} ${error.field}`;
  }
}

loadEngine().then(
  () => {
    followAddress();
    addEventListener("hashchange", followAddress);
  },
  () => (message.textContent = languages[language].words.noEngine),
);
