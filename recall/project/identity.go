package project

// Identity is what tells a repository from every other, wherever it is moved.
type Identity struct {
	// Dir is its git folder, and is empty where there is no repository.
	Dir string
	// File is the file system's number for that folder, and Made when git made it, in
	// Unix nanoseconds or 0. Together they last through a rename, and not through a copy.
	File uint64
	Made int64
	// Origin is where it was cloned from, spelled one way: a folder, or a host and a path.
	Origin string
	// Folder is like File, for the folder that was asked about, with a repository or not.
	// It is 0 where the file system cannot tell that from a later folder.
	Folder uint64
}
