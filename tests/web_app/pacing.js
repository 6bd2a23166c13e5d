// Each edit starts a long run, whose end few tests wait for. This holds back its batches for the kernel's
// workers: none starts past `limit` fights, and a long `delay` keeps each to one fight.
{
  const post = Worker.prototype.postMessage;
  let [limit, delay, held] = [2000, 0, []];
  Worker.prototype.postMessage = function (message, ...rest) {
    const [call, send] = [message.path?.[0], () => post.call(this, message, ...rest)];
    if (call === "start") held = []; // Those are of a run that was given up.
    if (call !== "play") send();
    else if (message.argumentList[0].value >= limit) held.push([this, message, rest]);
    else if (delay) setTimeout(send, delay);
    else send();
  };
  window.heldAt = () => held.length && Math.min(...held.map(([, message]) => message.argumentList[0].value));
  window.playUpTo = (fights, ms) => {
    const before = [limit, delay];
    [limit, delay] = [fights, ms];
    for (const [worker, message, rest] of held.splice(0)) worker.postMessage(message, ...rest);
    return before;
  };
}
