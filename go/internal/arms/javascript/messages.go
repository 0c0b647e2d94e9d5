package javascript

const noRoomForResult = "There was no room for what a call returned."
