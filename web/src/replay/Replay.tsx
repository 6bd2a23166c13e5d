export const Replay = () => <p>Replay</p>;
