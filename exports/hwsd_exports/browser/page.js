"use strict";
const POS = { n: "noun", v: "verb", a: "adjective", r: "adverb" };
const FIELDS = $FIELDS; // filled in by page.py
const MAX_MATCHES = 20;
const search = document.getElementById("search");
const homonymous = new Set(contents.homonymous);
const siteTitle = document.title;
const shards = new Map();
const arrivals = new Map();
let latestRequest = 0;

// A shard holds its records as arrays. Here they get their fields' names.
function record(kind, values) {
  return Object.fromEntries(FIELDS[kind].map((name, i) => [name, values[i]]));
}

function readHomonym(values) {
  const homonym = record("homonym", values);
  return { ...homonym, senses: homonym.senses.map((sense) => record("sense", sense)) };
}

function readWord(values) {
  const word = record("word", values);
  return { ...word, homonyms: word.homonyms.map(readHomonym) };
}

function addShard(number, words) {
  arrivals.get(number)(words.map(readWord));
}

function shard(number) {
  if (!shards.has(number)) {
    shards.set(number, new Promise((resolve, reject) => {
      arrivals.set(number, resolve);
      const src = `browser/${number}.js`;
      const onerror = () => reject(new Error(`${src} is missing. Keep that folder beside this page.`));
      document.head.append(element("script", { src, onerror, charset: "utf-8" }));
    }));
  }
  return shards.get(number);
}

// Strings become text nodes, so nothing in the data or the query is ever parsed as HTML.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const spaced = (lemma) => lemma.replaceAll("_", " ");

function lemmaOf(text) {
  const typed = text.trim().toLowerCase().replaceAll("’", "'").replace(/\s+/g, "_");
  return typed.replace(/%[1-5]:.*$|\.(?:[nvar]\.h|f)\.\d+$/, "");
}

function link(text) {
  const lemma = lemmaOf(text);
  const className = homonymous.has(lemma) ? "homonymous" : "";
  return element("a", { href: `#${encodeURIComponent(lemma)}`, className }, spaced(text));
}

async function wordsStartingWith(prefix) {
  const first = Math.max(0, contents.starts.findLastIndex((start) => start <= prefix));
  const numbers = contents.starts[first + 1]?.startsWith(prefix) ? [first, first + 1] : [first];
  const words = (await Promise.all(numbers.map(shard))).flat();
  return words.filter(({ lemma }) => lemma.startsWith(prefix));
}

function senseItem({ sense_key, sense_number, definition, examples, synonyms, votes, provenance }) {
  const tally = votes.map((vote) => `${vote.annotator}: ${vote.headword}`).join(", ");
  const disputed = new Set(votes.map((vote) => vote.headword)).size > 1;
  const others = synonyms.flatMap((synonym, i) => [i ? ", " : "Also ", link(synonym)]);
  return element("li", { value: sense_number },
    element("p", {}, definition),
    ...examples.map((example) => element("p", { className: "example" }, `“${example}”`)),
    element("p", { className: "note" }, ...others),
    element("p", { className: "note" }, `${sense_key} · ${provenance} `,
      element("span", { className: disputed ? "votes disputed" : "votes" }, tally && `(${tally})`)));
}

function homonymCard({ homonym_id, form, pos, pronunciation, label, kind, senses }) {
  const sound = pronunciation
    ? [" ", element("span", { className: "sound", lang: "en-US-fonipa" }, `/${pronunciation}/`)]
    : [];
  return element("article", {},
    element("p", { className: "headword" },
      element("b", {}, form), ...sound, " ", element("i", {}, POS[pos])),
    element("h3", {}, label),
    element("p", { className: "note" }, `${kind} · ${homonym_id}`),
    element("ol", {}, ...senses.map(senseItem)));
}

// A share is an estimate, so no family with a sibling is said to have all the uses, or none.
function shareText(share) {
  const percent = share < 0.01 ? "under 1%" : `about ${Math.min(99, Math.round(share * 100))}%`;
  return `${percent} of uses`;
}

function familySections({ lemma, homonyms }) {
  const ids = [...new Set(homonyms.map((homonym) => homonym.family_id))].sort();
  const families = ids.map((id) => homonyms.filter((homonym) => homonym.family_id === id));
  families.sort(([a], [b]) => (b.share ?? 0) - (a.share ?? 0));
  return families.flatMap((members) => {
    const { family_id, family_label, share } = members[0];
    const notes = families.length > 1 && share !== null ? [shareText(share), family_id] : [family_id];
    return [
      element("h2", {}, link(lemma), family_label ? `: ${family_label} ` : " ",
        element("small", {}, notes.join(" · "))),
      element("div", { className: "homonyms" }, ...members.map(homonymCard)),
    ];
  });
}

function wordSections(word) {
  return word.homonyms.every((homonym) => homonym.family_id) ? familySections(word) : posSections(word);
}

function posSections({ lemma, homonyms }) {
  return Object.entries(POS).flatMap(([pos, name]) => {
    const cards = homonyms.filter((homonym) => homonym.pos === pos).map(homonymCard);
    const count = `${name}, ${cards.length} homonym${cards.length > 1 ? "s" : ""}`;
    return cards.length === 0 ? [] : [
      element("h2", {}, link(lemma), " ", element("small", {}, count)),
      element("div", { className: "homonyms" }, ...cards),
    ];
  });
}

async function results(prefix) {
  const message = (text) => [element("p", {}, text)];
  if (!prefix) {
    const examples = ["bank", "bass", "list", "mole", "plane", "turkey"];
    const body = message("Type a word to see its homonyms. A spelling in bold is several words.");
    return { matches: examples, body };
  }
  try {
    const words = await wordsStartingWith(prefix);
    const exact = words.find(({ lemma }) => lemma === prefix);
    const ranked = new Set([
      ...(exact ? [prefix] : []),
      ...contents.homonymous.filter((lemma) => lemma.startsWith(prefix)).slice(0, MAX_MATCHES / 2),
      ...words.map(({ lemma }) => lemma),
    ]);
    const missing = `${document.body.dataset.edition} has no word “${spaced(prefix)}”. Try its base form.`;
    const body = exact ? wordSections(exact) : message(words.length ? "Choose a word." : missing);
    return { matches: [...ranked].slice(0, MAX_MATCHES), body };
  } catch (error) {
    return { matches: [], body: message(error.message) };
  }
}

async function show() {
  const request = ++latestRequest;
  const prefix = lemmaOf(search.value);
  const { matches, body } = await results(prefix);
  if (request !== latestRequest) return;
  document.getElementById("matches").replaceChildren(...matches.map(link));
  document.getElementById("word").replaceChildren(...body);
  document.title = prefix ? `${spaced(prefix)} · ${siteTitle}` : siteTitle;
}

function followAddress() {
  const query = new URLSearchParams(`word=${location.hash.slice(1)}`);
  search.value = spaced(query.get("word"));
  scrollTo(0, 0);
  show();
}

search.addEventListener("input", () => {
  history.replaceState(null, "", `#${encodeURIComponent(lemmaOf(search.value))}`);
  show();
});
search.form.addEventListener("submit", (event) => {
  event.preventDefault();
  document.querySelector("#matches a")?.click();
});
addEventListener("hashchange", followAddress);
followAddress();
