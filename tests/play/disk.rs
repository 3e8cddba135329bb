//! A store in memory that several programs share, and that fails or is interrupted on demand.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use nibbles_play::{Archive, Library, Shelf, Store};

type Interruption = (usize, Box<dyn FnOnce()>);

#[derive(Clone, Default)]
pub struct Disk {
    pub files: Rc<RefCell<BTreeMap<(Shelf, String), String>>>,
    /// How many more calls work, if there is an end to them.
    pub calls_left: Rc<Cell<Option<usize>>>,
    /// A shelf to which no write works.
    pub full_shelf: Rc<Cell<Option<Shelf>>>,
    /// What another program does, and after how many more calls.
    pub interruption: Rc<RefCell<Option<Interruption>>>,
}

impl Disk {
    /// The same files, as another program reaches them.
    pub fn twin(&self) -> Self {
        Self { files: Rc::clone(&self.files), ..Self::default() }
    }

    pub fn library(&self) -> Library {
        Archive::new(self.twin()).library()
    }

    pub fn put(&self, shelf: Shelf, name: &str, text: impl ToString) {
        self.files.borrow_mut().insert((shelf, name.into()), text.to_string());
    }

    /// The files among the saves, the scores and the recent games.
    pub fn counts(&self) -> [usize; 3] {
        [Shelf::Unfinished, Shelf::Scores, Shelf::Recent]
            .map(|shelf| self.twin().list(shelf).unwrap().len())
    }

    fn call(&self) -> Result<(), &'static str> {
        match self.interruption.take() {
            Some((0, interrupt)) => interrupt(),
            Some((calls, interrupt)) => _ = self.interruption.replace(Some((calls - 1, interrupt))),
            None => {}
        }
        let left = self.calls_left.get();
        self.calls_left.set(left.map(|left| left.saturating_sub(1)));
        if left == Some(0) { Err("the disk is full") } else { Ok(()) }
    }
}

impl Store for Disk {
    type Error = &'static str;

    fn list(&mut self, shelf: Shelf) -> Result<Vec<String>, &'static str> {
        self.call()?;
        let files = self.files.borrow();
        Ok(files.keys().filter(|key| key.0 == shelf).map(|key| key.1.clone()).collect())
    }

    fn read(&mut self, shelf: Shelf, name: &str) -> Result<Option<Vec<u8>>, &'static str> {
        self.call()?;
        Ok(self.files.borrow().get(&(shelf, name.into())).map(|text| text.clone().into_bytes()))
    }

    fn write(&mut self, shelf: Shelf, name: &str, text: &str) -> Result<(), &'static str> {
        self.call()?;
        if self.full_shelf.get() == Some(shelf) {
            return Err("the shelf is full");
        }
        let old = self.files.borrow_mut().insert((shelf, name.into()), text.into());
        assert!(old.is_none_or(|old| old == text), "{name} has changed");
        Ok(())
    }

    fn remove(&mut self, shelf: Shelf, name: &str) -> Result<(), &'static str> {
        self.call()?;
        self.files.borrow_mut().remove(&(shelf, name.into()));
        Ok(())
    }
}
