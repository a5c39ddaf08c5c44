"""The class room: a server for a teacher, a projector and the students' phones."""
