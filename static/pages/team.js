// A time is typed in the reader's own zone, whose offset on that date goes to the server with it.

const form = document.querySelector("#sweep");

if (form) {
  form.querySelector("[data-zone]").textContent = `in your time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
  form.addEventListener("submit", () => {
    const east = -Math.round(new Date(form.since.value).getTimezoneOffset());
    const parts = [Math.floor(Math.abs(east) / 60), Math.abs(east) % 60];
    form.zone.value = (east < 0 ? "-" : "+") + parts.map((part) => String(part).padStart(2, "0")).join(":");
  });
}
