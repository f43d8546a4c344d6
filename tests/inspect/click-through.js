// Appended to a page of `hunch explain --html`, this clicks all that can be clicked, and leaves what
// it saw in the title.
"use strict";

async function clickThrough() {
  const seen = { functions: 0, passes: 0, unchanged: 0, operands: 0, classes: 0, errors: [] };
  window.addEventListener("error", ({ message }) => seen.errors.push(message));
  console.error = (message) => seen.errors.push(String(message));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const expect = (isSo, what) => isSo || seen.errors.push(what);
  const click = async (target) => target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  const openTab = (name) => click(all("#tabs button").find((tab) => tab.textContent === name));

  async function clickPasses(name) {
    await openTab("Graph");
    for (let i = 0; i < all(".pass").length; i++) {
      // Most of those that changed nothing are passed over: they would draw the same again.
      if (i > 1 && all(".pass")[i].matches(".unchanged")) continue;
      await click(all(".pass")[i]);
      const where = `${name}, pass ${i}: ${document.querySelector(".failure")?.textContent}`;
      expect(document.querySelector(".ig-graph svg") && all(".ig-block").length, where);
      seen.passes++;
      if (i > 0) continue;
      for (const use of all(".ig-use").slice(0, 2)) {
        const row = document.querySelector(`.ig-ins[data-ig-ins-id="${use.dataset.igUse}"]`);
        await click(use);
        await click(row.querySelector(".ig-ins-num"));
        expect(row.matches(".ig-highlight") === use.matches(".ig-highlight"), `${name}: operand`);
        seen.operands += use.matches(".ig-highlight");
      }
    }
    seen.unchanged += all(".pass.unchanged").length;
  }

  async function toggleStates() {
    await click(all(".pass")[0]);
    for (const shows of [true, false]) {
      await click(document.querySelector("#view input"));
      expect(all(".ig-ins-att-RecoveredOnBailout").length > 0 === shows, "frame states");
    }
  }

  for (const button of all(".function").slice(0, window.mostFunctions)) {
    const name = button.firstChild.textContent;
    await click(button);
    seen.functions++;
    expect(document.querySelector("#source .marked"), `${name}: source`);
    for (const tab of ["Syntax tree", "Bytecode"]) {
      await openTab(tab);
      expect(all("#view .row").length, `${name}: ${tab}`);
    }
    await openTab("Inlining");
    for (const { value } of all("#subject option")) {
      const select = document.querySelector("#subject select");
      select.value = value;
      select.dispatchEvent(new Event("change"));
      await clickPasses(name);
      if (seen.passes < 20) await toggleStates();
      await openTab("Machine code");
      expect(all("#view .row").length, `${name}: machine code`);
    }
  }
  await openTab("Classes");
  for (; seen.classes < Math.min(all(".class").length, 50); seen.classes++) {
    await click(all(".class")[seen.classes]);
  }
  await openTab("Findings");
  seen.findings = all(".finding").length;
  expect(!window.ranMarkup, "text from the program was taken for markup");
  return seen;
}

clickThrough()
  .catch((error) => ({ errors: [error.stack] }))
  .then((seen) => {
    document.documentElement.replaceChildren();
    document.documentElement.append(document.createElement("head"));
    document.title = JSON.stringify(seen);
  });
