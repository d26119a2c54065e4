use approx::assert_abs_diff_eq;
use glam::{Vec3, vec3};
use rapier3d::parry::{query::SplitResult, shape::TriMesh};
use rapier3d::prelude::*;

/// A world whose ground is at a height of zero.
fn grounded() -> PhysicsWorld {
    let mut world = PhysicsWorld::default();
    world.colliders.insert(ColliderBuilder::cuboid(100.0, 1.0, 100.0).translation(Vec3::NEG_Y));
    world
}

fn at(position: Vec3) -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic().translation(position)
}

fn play(world: &mut PhysicsWorld, seconds: usize) {
    (0..60 * seconds).for_each(|_| world.step());
}

#[test]
fn every_shape_comes_to_rest_on_the_ground() {
    let corners = Cuboid::new(Vec3::splat(0.5)).to_trimesh().0;
    for (name, shape) in [
        ("ball", ColliderBuilder::ball(0.5)),
        ("box", ColliderBuilder::cuboid(0.5, 0.5, 0.5)),
        ("light box", ColliderBuilder::cuboid(0.5, 0.5, 0.5).density(0.01)),
        ("heavy box", ColliderBuilder::cuboid(2.0, 0.5, 1.0).density(1000.0)),
        ("capsule", ColliderBuilder::capsule_x(1.0, 0.5)),
        ("cylinder", ColliderBuilder::cylinder(0.5, 1.0)),
        ("cone", ColliderBuilder::cone(0.5, 1.0)),
        ("hull", ColliderBuilder::convex_hull(&corners).unwrap()),
    ] {
        let mut world = grounded();
        let (body, _) = world.insert(at(Vec3::Y * 1.5).rotation(vec3(0.1, 0.0, 0.15)), shape);
        play(&mut world, 3);
        let height = world.bodies[body].translation().y;
        assert!((height - 0.5).abs() < 0.01, "the {name} is at {height}");
    }
}

#[test]
fn a_box_slides_as_far_as_friction_lets_it() {
    for density in [0.01, 1.0, 5000.0] {
        let mut world = grounded();
        let shape = ColliderBuilder::cuboid(1.0, 0.25, 1.0).density(density);
        let (body, _) = world.insert(at(Vec3::Y * 0.25).linvel(vec3(3.0, 0.0, 4.0)), shape);
        play(&mut world, 2);
        // v^2 / (2 * friction * g), with the default friction of 0.5.
        let expected = vec3(0.6, 0.0, 0.8) * (25.0 / 9.81) + Vec3::Y * 0.25;
        assert_abs_diff_eq!(world.bodies[body].translation(), expected, epsilon = 0.05);
    }
}

#[test]
fn a_stack_stands() {
    let mut world = grounded();
    let cubes = (0..6).map(|level| {
        world.insert(at(Vec3::Y * (level as f32 + 0.5)), ColliderBuilder::cuboid(0.5, 0.5, 0.5)).0
    });
    let top = cubes.fold(None, |_, cube| Some(cube)).unwrap();
    play(&mut world, 2);
    assert_abs_diff_eq!(world.bodies[top].translation(), Vec3::Y * 5.5, epsilon = 0.03);
}

#[test]
fn a_pendulum_keeps_its_period() {
    // What rapier gives in floats. Its multibody joint damps the swing; undamped, it reaches 0.198.
    for (is_multibody, reach) in [(false, 0.198_014), (true, 0.187_015)] {
        let mut world = PhysicsWorld::default();
        let pivot = world.bodies.insert(RigidBodyBuilder::fixed());
        let (bob, _) = world.insert(at(Vec3::NEG_Y), ColliderBuilder::ball(0.1).density(100.0));
        let joint = SphericalJointBuilder::new().local_anchor2(Vec3::Y);
        if is_multibody {
            world.multibody_joints.insert(pivot, bob, joint, true);
        } else {
            world.impulse_joints.insert(pivot, bob, joint, true);
        }
        // A leaning gravity starts the swing. A pendulum of a metre is at its far end after a second.
        world.gravity.x = 0.981;
        play(&mut world, 1);
        assert_abs_diff_eq!(world.bodies[bob].translation().x, reach, epsilon = 1e-5);
    }
}

#[test]
fn a_ray_hits_a_mesh_and_a_plane_cuts_it() {
    let (corners, faces) = Cuboid::new(Vec3::ONE).to_trimesh();
    let mesh = TriMesh::with_flags(corners, faces, TriMeshFlags::ORIENTED).unwrap();
    let ray = Ray::new(vec3(0.25, 5.0, 0.5), Vec3::NEG_Y);
    assert_abs_diff_eq!(mesh.cast_local_ray(&ray, f32::MAX, true).unwrap(), 4.0, epsilon = 1e-5);

    let SplitResult::Pair(lower, _) = mesh.local_split(Vec3::Y, 0.5, 1e-5) else { panic!("not cut") };
    assert_abs_diff_eq!(lower.mass_properties(1.0).mass(), 6.0, epsilon = 1e-4);
}
