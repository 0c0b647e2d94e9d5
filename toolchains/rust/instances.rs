//! Instances of generic code that many programs need. rustc links a program to these instead of compiling its own.
#![unstable(feature = "common_instances", issue = "none")]

use crate::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
use crate::fmt::Debug;
use crate::hash::Hash;
use crate::hint::black_box as keep;
use crate::path::PathBuf;

fn vector<T: Clone + Debug + PartialEq>(mut v: Vec<T>, x: T) {
    v.push(x.clone());
    v.insert(0, x.clone());
    v.resize(2, x.clone());
    v.extend_from_slice(&v.clone());
    v.extend(v.clone());
    v.dedup();
    v.reverse();
    keep((v.remove(0), v.contains(&x), v.to_vec(), v.iter().cloned().collect::<Vec<T>>()));
    keep(v.clone().into_iter().collect::<Vec<T>>());
    assert_eq!(v, vec![x.clone(); 2]);
    assert_eq!(v.first().cloned(), Some(x.clone()));
    assert_eq!(v[0], x);
}

fn map<K: Clone + Debug + Hash + Ord, V: Clone + Debug>(k: K, v: V) {
    let (mut hashed, mut sorted) = (HashMap::new(), BTreeMap::new());
    hashed.insert(k.clone(), v.clone());
    hashed.entry(k.clone()).or_insert(v.clone());
    sorted.insert(k.clone(), v.clone());
    sorted.entry(k.clone()).or_insert(v);
    keep(format!("{:?}", (hashed.remove(&k), hashed.get(&k), sorted.remove(&k), sorted.get(&k), &hashed, &sorted)));
}

fn key<T: Clone + Debug + Hash + Ord>(mut v: Vec<T>, x: T) {
    v.sort();
    v.sort_unstable();
    let (mut hashed, mut sorted) = (HashSet::new(), BTreeSet::new());
    let (mut queue, mut heap) = (VecDeque::new(), BinaryHeap::new());
    queue.push_back(x.clone());
    heap.push(x.clone());
    keep((hashed.insert(x.clone()), hashed.contains(&x), sorted.insert(x.clone()), queue.pop_front(), heap.pop()));
    map(x.clone(), 0i32);
    map(x.clone(), 0usize);
    map(x.clone(), String::new());
    vector(v, x);
}

pub fn instantiate(text: &str) {
    macro_rules! each {
        ($function:ident: $($type:ty),*) => { $(keep($function::<$type> as fn(_, _));)* };
    }
    each!(key: u8, i32, u32, i64, u64, usize, char, &str, String);
    each!(vector: bool, f32, f64, PathBuf, Vec<i32>, Vec<String>);
    let words = text.split(' ').chain(text.split(", ")).chain(text.lines()).collect::<Vec<_>>();
    keep((words.join(" "), [text.to_owned()].join(" "), text.replace("a", "b"), text.replace('a', "b")));
    keep((text.split(' ').collect::<Vec<_>>(), text.split(", ").collect::<Vec<_>>(), text.lines().collect::<Vec<_>>()));
    keep((text.split_whitespace().collect::<Vec<_>>(), text.chars().collect::<Vec<_>>()));
    keep((text.chars().collect::<String>(), text.chars().rev().collect::<String>()));
}
