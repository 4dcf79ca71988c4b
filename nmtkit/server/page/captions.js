// Shows the lines that the server sends, and connects again whenever the stream ends or fails.
// It reads the stream with fetch, since EventSource hides the status and gives up after an error.

const RETRY_MS = 1000;
const DEAD_MS = 15000; // three of the server's heartbeats
const STALE_MS = 4000; // for which the last lines stay after the stream has ended

const root = document.documentElement;
const screen = document.getElementById("screen");
const status = document.getElementById("status");
const options = new URLSearchParams(location.search);
const direction = ["ltr", "rtl"].includes(options.get("dir")) ? options.get("dir") : "auto";
let staleTimer;

function applyOptions() {
  root.classList.toggle("transparent", options.has("transparent"));
  root.lang = options.get("lang") ?? "";
  const size = parseFloat(options.get("size"));
  if (size > 0) root.style.setProperty("--size", `${size}px`);
}

// The key follows the #, which a browser sends to no server. A + in it is not a space.
function readKey() {
  const written = location.hash.replace(/^#key=/, "").replaceAll("+", "%2B");
  return new URLSearchParams(`key=${written.replaceAll("&", "%26")}`).get("key");
}

function buildLine({ text }) {
  const line = document.createElement("div");
  line.dir = direction;
  line.appendChild(document.createElement("span")).textContent = text;
  return line;
}

function showScreen({ width, lines }) {
  root.style.setProperty("--columns", width);
  // Large text wraps. Room for that is kept from the start, with half an em for a column.
  const em = parseFloat(getComputedStyle(screen).fontSize);
  root.style.setProperty("--rows", 2 * Math.ceil((width * em) / 2 / screen.clientWidth));
  screen.replaceChildren(...lines.map(buildLine));
}

function showStatus(text, isRefused = false) {
  status.textContent = text;
  status.classList.toggle("refused", isRefused);
}

async function readEvents(body, onEvent) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const events = (rest + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    rest = events.pop();
    for (const event of events) onEvent(JSON.parse(event.slice("data: ".length)));
  }
}

// Follows one connection to its end, and returns whether the server refused it.
async function followStream() {
  // A phone that has changed networks gets no error, only silence.
  const connection = new AbortController();
  const watch = () => setTimeout(() => connection.abort(), DEAD_MS);
  let watchdog = watch();
  try {
    const query = new URLSearchParams({ api_key: readKey() });
    const response = await fetch(`events?${query}`, { signal: connection.signal });
    if (!response.ok) return response.status === 403;
    await readEvents(response.body, (event) => {
      clearTimeout(watchdog);
      watchdog = watch();
      clearTimeout(staleTimer);
      staleTimer = undefined;
      showStatus("");
      showScreen(event);
    });
  } catch {
    // The server is down or the network is, and the caller tries again in both cases.
  } finally {
    clearTimeout(watchdog);
    connection.abort();
  }
  return false;
}

async function keepConnected() {
  for (;;) {
    const isRefused = await followStream();
    const advice = "The key is missing or wrong. End the address with #key= and the key.";
    showStatus(isRefused ? advice : "Waiting for captions…", isRefused);
    staleTimer ??= setTimeout(() => screen.replaceChildren(), STALE_MS);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

applyOptions();
keepConnected();
