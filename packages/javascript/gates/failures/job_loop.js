console.log("spinning");
const again = () => Promise.resolve().then(() => void again()); // ### sandbox_timeout "(?i)time"
again();
