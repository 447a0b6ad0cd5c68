// Asks the server, and tells its answers from anyone else's.
const PATIENCE = 10000;

// The site gave no usable answer. If it said why, that is the message.
export class Unreachable extends Error {}

async function ask(url, options) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE);
  try {
    const response = await fetch(url, { ...options, signal: stop.signal });
    return { response, text: await response.text() };
  } catch {
    throw new Unreachable();
  } finally {
    clearTimeout(timer);
  }
}

// A proxy or a Wi-Fi login may answer in the site's place, so both of these check what came.
export async function fetchText(url) {
  const { response, text } = await ask(url);
  const isPlain = response.headers.get("Content-Type")?.startsWith("text/plain");
  if (!response.ok || response.redirected || !isPlain) throw new Unreachable();
  return text;
}

// Gives a page and its address. A refused form's page has no address of its own.
export async function fetchPage(url, body) {
  const options = body && { method: "POST", body, headers: { Prefer: "return=representation" } };
  const { response, text } = await ask(url, options);
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.getElementById("spoken") || response.status >= 500) {
    throw new Unreachable(page.getElementById("problem")?.textContent);
  }
  const address = response.redirected || !body ? response.url : response.headers.get("Content-Location");
  return { page, address };
}
