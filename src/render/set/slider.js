const rows = [...document.querySelectorAll("tr[data-frame]")];
const [slider, frame, caption, play] = ["slider", "frame", "caption", "play"].map((id) => document.getElementById(id));
let timer = null;

function show() {
  const row = rows[slider.value];
  const [move, reached, percent] = [...row.cells].map((cell) => cell.textContent);
  frame.src = frame.parentElement.href = row.dataset.frame;
  caption.value = `move ${move}: ${reached} reached (${percent})`;
  slider.setAttribute("aria-valuetext", caption.value);
}

function stop() {
  clearInterval(timer);
  timer = null;
  play.textContent = "Play";
}

slider.addEventListener("input", () => {
  stop();
  show();
});
play.addEventListener("click", () => {
  if (timer !== null) return stop();
  play.textContent = "Pause";
  timer = setInterval(() => {
    slider.value = (slider.valueAsNumber + 1) % rows.length;
    show();
  }, Math.max(60, Math.min(700, 10000 / rows.length)));
});
show();
