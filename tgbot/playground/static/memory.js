// What outlives a reload. It is kept by tab, so that two tabs can be two people, and by run, since a new run has new chats.

export const recall = (run, name) => JSON.parse(sessionStorage.getItem(`${run}:${name}`));

export const remember = (run, name, value) => sessionStorage.setItem(`${run}:${name}`, JSON.stringify(value));
